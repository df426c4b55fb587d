"""What a shared server adds: roles, and a throttle on sign-in."""

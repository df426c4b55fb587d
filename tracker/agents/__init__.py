"""Working with coding agents: hooks, the schedule, the brief and consulting. Keep this file free of imports."""

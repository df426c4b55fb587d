"""How well the loop works, what that implies, and what is wrong with its data."""

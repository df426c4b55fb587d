"""Whether fixes hold and the loop works: scores, checks, health, ledgers, patterns and gardening."""

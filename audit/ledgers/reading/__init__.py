"""From a file to its entries. Nothing here touches the database."""

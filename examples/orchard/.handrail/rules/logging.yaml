id: logging
description: What to log when a call to another service fails
tags: [operations]
version: 1
rule: |
  Log a failed call once, where it is handled, with the order's id. Never log a card number.

# Notes are for briefs, and are no standards.
exclude: [notes]

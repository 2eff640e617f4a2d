# A comment.
---
version: v1
name: First

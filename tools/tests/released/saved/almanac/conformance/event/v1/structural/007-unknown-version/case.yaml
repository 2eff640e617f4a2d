version: v0
name: First

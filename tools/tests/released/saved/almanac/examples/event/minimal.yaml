version: v1
name: First

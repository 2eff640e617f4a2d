version: v1
name: A

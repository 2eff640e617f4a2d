version: v1
name: First
unlisted: true

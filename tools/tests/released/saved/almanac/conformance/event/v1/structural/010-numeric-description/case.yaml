version: v1
name: First
description: 1

name: [

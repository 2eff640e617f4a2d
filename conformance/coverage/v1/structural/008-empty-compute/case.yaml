compute: []

units: 1

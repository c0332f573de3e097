units: 4

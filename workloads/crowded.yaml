units: 36

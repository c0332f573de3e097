version: 2
updates:
  # The build inlines most dev dependencies, so users run them and cannot update them on their own.
  - package-ecosystem: npm
    directory: /
    schedule: { interval: weekly }
    allow: [{ dependency-type: all }]
    groups:
      libraries: { patterns: ["*"], update-types: [minor, patch] }
  - package-ecosystem: github-actions
    directory: /
    schedule: { interval: monthly }

name: Release

# The tag source-v1.2.3 marks the source. This makes v1.2.3, which holds the build, so that no tag ever moves.
on:
  push:
    tags: ["source-v*"]

permissions:
  contents: write

jobs:
  release:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          package-manager-cache: false
      - name: Check that the tag names the package's version
        run: test "$GITHUB_REF_NAME" = "source-v$(node -p 'require("./package.json").version')"
      - run: npm test
      - run: npm audit --audit-level=high
      - run: npm run release
        env:
          GIT_AUTHOR_NAME: github-actions[bot]
          GIT_AUTHOR_EMAIL: 41898282+github-actions[bot]@users.noreply.github.com
          GIT_COMMITTER_NAME: github-actions[bot]
          GIT_COMMITTER_EMAIL: 41898282+github-actions[bot]@users.noreply.github.com
      - name: Publish the tag and the tarball
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          tag=${GITHUB_REF_NAME#source-}
          gh auth setup-git
          git push origin "$tag"
          gh release create "$tag" ./*.tgz --verify-tag --generate-notes

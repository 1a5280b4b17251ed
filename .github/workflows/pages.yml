name: Publish

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages
  cancel-in-progress: false

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"
      - uses: actions/setup-node@v7
        with:
          node-version: 22
      - name: Check the rules and build the site
        env:
          OWNER: ${{ github.repository_owner }}
          FOLDER: ${{ endsWith(github.repository, '.github.io') && '.' || github.event.repository.name }}
        run: python3 scripts/play.py build --out site --url "https://$OWNER.github.io/$FOLDER/"
      # Only tests that any valid rules pass: changing a rule must never block its own deploy.
      - name: Play every rule set
        run: python3 scripts/check.py --any-rules
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site

  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - name: Check that Settings > Pages > Source is GitHub Actions
        env:
          GH_TOKEN: ${{ github.token }}
        # A site that deploys from a branch has the type "legacy". With no site, the request fails.
        run: |
          type=$(gh api "repos/$GITHUB_REPOSITORY/pages" --jq .build_type) || type=none
          if [ "$type" != workflow ]; then
            echo "::error::Open Settings, then Pages, and set Source to GitHub Actions. Then come back and click Re-run all jobs."
            exit 1
          fi
      - id: deploy
        uses: actions/deploy-pages@v5

# Runs the evals on four machines and gates once on the merge. Copy it to any project that has an `eval` script.
name: evals

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  shard:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          cache: npm
      - run: npm ci
      - name: Keep the judge's replies between runs
        uses: actions/cache@v4
        with:
          path: reports/.cache
          key: evalbound-${{ matrix.shard }}-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: evalbound-${{ matrix.shard }}-
      # If your agent is a service, start it here and wait until it answers.
      - run: npm run eval -- --shard="$SHARD/$SHARDS" --reporter=blob --outputFile="blobs/$SHARD.json"
        env:
          SHARD: ${{ matrix.shard }}
          SHARDS: ${{ strategy.job-total }}
          EVAL_JUDGE: ${{ vars.EVAL_JUDGE }}
          EVAL_EMBEDDINGS: ${{ vars.EVAL_EMBEDDINGS }}
          OPENAI_BASE_URL: ${{ vars.OPENAI_BASE_URL }}
          OPENAI_API_KEY: ${{ secrets.OPENAI_API_KEY }}
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: blob-${{ matrix.shard }}
          path: blobs
          overwrite: true
          retention-days: 1

  # Make this the required check. It runs whatever became of the shards, because GitHub counts a skipped job as passed.
  gate:
    needs: shard
    if: ${{ always() }}
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          cache: npm
      - run: npm ci
      - uses: actions/download-artifact@v5
        with:
          pattern: blob-*
          merge-multiple: true
          path: blobs
      - run: npm run eval -- --merge-reports=blobs --reporter=default --reporter=github-actions
      - name: Job summary
        if: ${{ !cancelled() && hashFiles('reports/latest/summary.md') != '' }}
        run: cat reports/latest/summary.md >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: eval-report
          path: reports/latest
          overwrite: true

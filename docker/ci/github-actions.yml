# Copy to .github/workflows/blaswatch.yml. It needs a runner with a GPU, blaswatch and micromamba, the
# variable BLASWATCH_SERVER, and a write token in the secret BLASWATCH_TOKEN.
name: blaswatch

on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:

permissions:
  contents: read

concurrency: blaswatch # two at once would disturb each other

jobs:
  measure:
    runs-on: [self-hosted, linux, gpu]
    timeout-minutes: 30
    defaults:
      run:
        shell: bash # with pipefail, so that tee hides no failure
    steps:
      - uses: actions/checkout@v5 # for suites and workloads of your own

      - name: Gate on the installed release, and preview the newest
        env:
          BLASWATCH_SERVER: ${{ vars.BLASWATCH_SERVER }}
          BLASWATCH_TOKEN: ${{ secrets.BLASWATCH_TOKEN }}
        run: |
          mkdir -p blaswatch-results
          : "${BLASWATCH_SERVER:?is not set}"
          blaswatch run default --preview newest --out blaswatch-results/reports/ --format json \
            2>&1 > blaswatch-results/verdict.json | tee blaswatch-results/log.txt

      - name: Write the summary and JUnit
        if: ${{ !cancelled() }}
        working-directory: blaswatch-results
        run: |
          sed -n 's/^blaswatch: \(.*\)/**Could not finish:** \1\n/p' log.txt >> "$GITHUB_STEP_SUMMARY"
          if [ -s verdict.json ]; then
            blaswatch show verdict.json
            blaswatch show verdict.json --format markdown >> "$GITHUB_STEP_SUMMARY"
            blaswatch show verdict.json --format junit > junit.xml
          fi

      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: blaswatch-${{ github.run_attempt }}
          path: blaswatch-results

# Add to .gitlab-ci.yml, and make a pipeline schedule. It needs a shell runner with a GPU, blaswatch
# and micromamba, the variable BLASWATCH_SERVER, and a write token in the masked BLASWATCH_TOKEN.
blaswatch:
  tags: [gpu]
  rules:
    - if: $CI_PIPELINE_SOURCE == "schedule" || $CI_PIPELINE_SOURCE == "web"
  resource_group: blaswatch # two at once would disturb each other
  timeout: 30m
  script:
    # Gates on the installed release, and previews the newest.
    - |
      set -o pipefail
      mkdir -p blaswatch-results
      : "${BLASWATCH_SERVER:?is not set}"
      blaswatch run default --preview newest --out blaswatch-results/reports/ --format json \
        2>&1 > blaswatch-results/verdict.json | tee blaswatch-results/log.txt
  after_script:
    - |
      cd blaswatch-results
      sed -n 's/^blaswatch: \(.*\)/**Could not finish:** \1\n/p' log.txt > summary.md
      if [ -s verdict.json ]; then
        blaswatch show verdict.json
        blaswatch show verdict.json --format markdown >> summary.md
        blaswatch show verdict.json --format junit > junit.xml
      fi
  artifacts:
    when: always
    paths: [blaswatch-results/]
    reports:
      junit: blaswatch-results/junit.xml

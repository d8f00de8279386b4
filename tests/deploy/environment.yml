# What tests/deploy/check.sh checks the templates with.
name: blaswatch-deploy
channels:
  - conda-forge
  - nodefaults
dependencies:
  - actionlint
  - caddy
  - docker-compose
  - shellcheck # actionlint gives it the workflow's steps

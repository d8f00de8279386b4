# What `tests/deploy/check.sh slow` needs besides.
name: blaswatch-deploy-slow
channels:
  - conda-forge
  - nodefaults
dependencies:
  - apptainer
  - etcd
  - kubernetes-client
  - kubernetes-server

# What `make package` needs beside the compilers.
name: blaswatch-packaging
channels:
  - conda-forge
  - nodefaults
dependencies:
  - patchelf
  - rpm-tools

# Tools for .ci/run: Clang's formatter, clang-tidy, sanitizers and libFuzzer, and the shells.
name: blaswatch-lint
channels:
  - conda-forge
  - nodefaults
dependencies:
  - clang-tools 22.*
  - clangxx 22.*
  - compiler-rt 22.*
  - llvm-tools 22.* # llvm-symbolizer, for readable stacks
  - lld 22.*
  - shellcheck
  - fish
  - zsh

# What it takes to compile a bench. The Makefile names the CUDA release, and leaves out these
# packages' dependencies: cuBLAS's headers would bring 400 MB of library that nothing links.
name: blaswatch-cuda
channels:
  - conda-forge
  - nodefaults
dependencies:
  - cuda-cccl_linux-64
  - cuda-crt-dev_linux-64
  - cuda-crt-tools
  - cuda-cudart-dev_linux-64
  - cuda-cudart-static_linux-64
  - cuda-cudart_linux-64
  - cuda-cupti
  - cuda-cupti-dev
  - cuda-nvcc-dev_linux-64
  - cuda-nvcc-impl
  - cuda-nvcc-tools
  - cuda-nvvm-dev_linux-64
  - cuda-nvvm-tools
  - libcublas-dev

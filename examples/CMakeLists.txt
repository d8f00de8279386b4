# Benchmarks of your own, against an installed blaswatch:
#   cmake -S . -B build -DCMAKE_PREFIX_PATH=/where/blaswatch/is && cmake --build build
#   blaswatch run --exec build/gpu_benchmarks
cmake_minimum_required(VERSION 3.25)
project(my_benchmarks LANGUAGES CXX)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()

# CUDA comes first, so that blaswatch can choose its probe for this toolkit.
include(CheckLanguage)
check_language(CUDA)
if(CMAKE_CUDA_COMPILER)
  set(CMAKE_CUDA_ARCHITECTURES 75 90 CACHE STRING "GPUs to compile for")
  enable_language(CUDA)
  find_package(CUDAToolkit REQUIRED)
endif()
find_package(blaswatch REQUIRED)
find_package(BLAS)

if(CMAKE_CUDA_COMPILER)
  add_executable(gpu_benchmarks gpu_benchmarks.cu)
  target_compile_features(gpu_benchmarks PRIVATE cuda_std_17)
  target_link_libraries(gpu_benchmarks PRIVATE blaswatch::probe CUDA::cublas)
endif()

if(BLAS_FOUND)
  add_executable(cpu_benchmarks cpu_benchmarks.cpp)
  target_link_libraries(cpu_benchmarks PRIVATE blaswatch::probe BLAS::BLAS)
endif()

if(NOT CMAKE_CUDA_COMPILER AND NOT BLAS_FOUND)
  message(FATAL_ERROR "Nothing to build: put nvcc on PATH, or install a CPU BLAS")
endif()

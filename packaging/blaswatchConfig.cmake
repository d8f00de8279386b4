# The packages hold blaswatch::probe once for each major CUDA release. This takes the one for the
# project's toolkit, or else CUDA 12's, which runs on every driver.
if(CUDAToolkit_VERSION VERSION_GREATER_EQUAL 13 OR CMAKE_CUDA_COMPILER_VERSION VERSION_GREATER_EQUAL 13)
  include("${CMAKE_CURRENT_LIST_DIR}/../../blaswatch/cuda13/lib/cmake/blaswatch/blaswatchConfig.cmake")
else()
  include("${CMAKE_CURRENT_LIST_DIR}/../../blaswatch/cuda12/lib/cmake/blaswatch/blaswatchConfig.cmake")
endif()

# find_package(blaswatch) gives blaswatch::probe, which links your own Google Benchmark.
if(NOT TARGET benchmark::benchmark)
  include(CMakeFindDependencyMacro)
  find_dependency(benchmark 1.6)
endif()
include(${CMAKE_CURRENT_LIST_DIR}/blaswatchTargets.cmake)

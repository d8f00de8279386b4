add_subdirectory(probe)

# Whatever is in a folder named gpu needs CUDA.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp *.cu)
list(FILTER sources EXCLUDE REGEX "^(main\\.cpp$|probe/)")
if(NOT BLASWATCH_HAS_CUDA)
  list(FILTER sources EXCLUDE REGEX "(^|/)gpu/")
endif()
add_library(blaswatch_bench STATIC ${sources})
target_link_libraries(blaswatch_bench PUBLIC blaswatch_probe Threads::Threads)
if(BLASWATCH_HAS_CUDA)
  target_compile_definitions(blaswatch_bench PUBLIC BLASWATCH_CUDA)
endif()

add_executable(blaswatch-bench main.cpp)
target_link_libraries(blaswatch-bench PRIVATE blaswatch_bench benchmark::benchmark blaswatch_cli11)
# So that LD_LIBRARY_PATH comes before our own folders in the search for cuBLAS, as it does for
# the user's programs.
target_link_options(blaswatch-bench PRIVATE LINKER:--enable-new-dtags)
install(TARGETS blaswatch-bench)

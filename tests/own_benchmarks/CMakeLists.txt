# Stand-ins for users' programs, for e2e/exec.test.js: one without our header, and one with it.
foreach(name plain probed)
  add_executable(${name}_benchmarks ${name}.cpp)
  target_link_libraries(${name}_benchmarks PRIVATE blaswatch_options benchmark::benchmark)
  target_compile_options(${name}_benchmarks PRIVATE -O0)
  set_target_properties(${name}_benchmarks PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
endforeach()

# An RPATH, which outranks LD_LIBRARY_PATH.
find_library(OPENBLAS NAMES openblas libopenblas.so.0 REQUIRED)
target_link_libraries(plain_benchmarks PRIVATE ${OPENBLAS} ${CMAKE_DL_LIBS})
target_link_options(plain_benchmarks PRIVATE LINKER:--disable-new-dtags)

target_link_libraries(probed_benchmarks PRIVATE blaswatch::probe)
set_target_properties(probed_benchmarks PROPERTIES INSTALL_RPATH ${PROJECT_BINARY_DIR}/lib)

# For gpu/own_work.py, on a machine with a GPU.
if(BLASWATCH_HAS_CUDA)
  add_executable(own_work_benchmarks EXCLUDE_FROM_ALL ../gpu/own_work.cu)
  target_link_libraries(own_work_benchmarks PRIVATE blaswatch::probe CUDA::cudart_static pthread)
  set_target_properties(own_work_benchmarks PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests INSTALL_RPATH ${PROJECT_BINARY_DIR}/lib)
endif()

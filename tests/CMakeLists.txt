find_package(GTest REQUIRED)
find_program(NODE node REQUIRED)

# Units: one program for each folder of GoogleTest files.
foreach(part core analysis render server bench collector workload diagnose)
  file(GLOB sources CONFIGURE_DEPENDS ${part}/*.cpp)
  add_executable(${part}_tests ${sources})
  target_link_libraries(${part}_tests PRIVATE blaswatch_${part} GTest::gmock_main)
  target_compile_definitions(${part}_tests PRIVATE PROJECT_DIR="${PROJECT_SOURCE_DIR}")
  target_compile_options(${part}_tests PRIVATE -O0) # the time goes into compiling, not running
  set_target_properties(${part}_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  add_test(NAME unit.${part} COMMAND ${part}_tests --gtest_brief=1)
endforeach()

# The programs as users meet them: real processes, sockets and files.
file(GLOB scripts CONFIGURE_DEPENDS e2e/*.test.js)
foreach(script IN LISTS scripts)
  cmake_path(GET script STEM name)
  add_test(NAME e2e.${name} COMMAND ${NODE} --test ${script} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(e2e.${name} PROPERTIES
    ENVIRONMENT BLASWATCH_BUILD=${PROJECT_BINARY_DIR} TIMEOUT 300)
  file(STRINGS ${script} uses_browser REGEX "support/browser\\.js")
  if(uses_browser)
    set_tests_properties(e2e.${name} PROPERTIES LABELS browser)
  endif()
endforeach()

option(BLASWATCH_FUZZ "Build the libFuzzer targets (needs Clang)" OFF)
if(BLASWATCH_FUZZ)
  add_subdirectory(fuzz)
endif()

# A real CPU BLAS with faults put in on request.
find_library(OPENBLAS NAMES openblas libopenblas.so.0 REQUIRED)
add_library(faulty_blas MODULE faulty_blas/faulty_blas.cpp)
target_link_libraries(faulty_blas PRIVATE blaswatch_options ${OPENBLAS} ${CMAKE_DL_LIBS})
target_link_options(faulty_blas PRIVATE LINKER:--no-as-needed)
add_subdirectory(own_benchmarks)

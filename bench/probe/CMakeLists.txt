file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(blaswatch_probe STATIC ${sources})
target_link_libraries(blaswatch_probe PUBLIC blaswatch_core ${CMAKE_DL_LIBS})

if(BLASWATCH_HAS_CUDA)
  file(GLOB sources CONFIGURE_DEPENDS cuda/*.cpp cuda/*.cu)
  target_sources(blaswatch_probe PRIVATE ${sources})
  target_link_libraries(blaswatch_probe PUBLIC CUDA::cudart_static CUDA::cupti)
endif()

# What users link, with their own compiler, Google Benchmark and CUDA runtime. So it exports two C
# functions, and holds its own copies of all that it needs but CUPTI.
set_target_properties(blaswatch_probe blaswatch_core PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_compile_options(blaswatch_core PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
add_library(blaswatch_probe_shared SHARED exported/exports.cpp exported/fmt_inside.cpp
  exported/$<IF:$<BOOL:${BLASWATCH_HAS_CUDA}>,own_work,without_cuda>.cpp)
set_target_properties(blaswatch_probe_shared PROPERTIES
  OUTPUT_NAME blaswatch_probe EXPORT_NAME probe SOVERSION 1
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
# Unoptimised, so that it keeps every function of fmt's that it instantiates.
set_source_files_properties(exported/fmt_inside.cpp PROPERTIES COMPILE_OPTIONS -O0)
target_compile_features(blaswatch_probe_shared INTERFACE cxx_std_17)
target_include_directories(blaswatch_probe_shared PUBLIC
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(blaswatch_probe_shared PRIVATE blaswatch_probe Threads::Threads
  INTERFACE benchmark::benchmark)
target_link_options(blaswatch_probe_shared PRIVATE -static-libstdc++ -static-libgcc
  LINKER:--as-needed,--gc-sections,--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exported/exports.map)
# A linker with a sysroot, such as conda's, cannot follow our search path to CUPTI as the loader does.
target_link_options(blaswatch_probe_shared INTERFACE LINKER:--allow-shlib-undefined)
add_library(blaswatch::probe ALIAS blaswatch_probe_shared)

include(CMakePackageConfigHelpers)
write_basic_package_version_file(blaswatchConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
set(config_folder ${CMAKE_INSTALL_LIBDIR}/cmake/blaswatch)
install(TARGETS blaswatch_probe_shared EXPORT blaswatchTargets)
install(DIRECTORY include/blaswatch TYPE INCLUDE)
install(EXPORT blaswatchTargets NAMESPACE blaswatch:: DESTINATION ${config_folder})
install(FILES blaswatchConfig.cmake ${CMAKE_CURRENT_BINARY_DIR}/blaswatchConfigVersion.cmake
  DESTINATION ${config_folder})

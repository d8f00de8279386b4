# What is installed beside the programs, and the parts that pack.js needs.
install(FILES ../README.md ../CHANGELOG.md ../LICENSE TYPE DOC)
# The manual links to docker/, whose .env holds a token.
install(DIRECTORY ../docs ../docker TYPE DOC USE_SOURCE_PERMISSIONS PATTERN .* EXCLUDE)
install(DIRECTORY ../examples DESTINATION ${CMAKE_INSTALL_DATADIR}/blaswatch)
install(DIRECTORY ../docker/ci ../docker/kubernetes ../docker/slurm
  DESTINATION ${CMAKE_INSTALL_DATADIR}/blaswatch/templates USE_SOURCE_PERMISSIONS)
install(FILES blaswatch.service DESTINATION lib/systemd/system)

# It starts before every worker, so it loads no library but libc.
add_executable(choose-bench EXCLUDE_FROM_ALL choose_bench.cpp ../collector/driver.cpp)
target_link_libraries(choose-bench PRIVATE blaswatch_options ${CMAKE_DL_LIBS})
target_link_options(choose-bench PRIVATE -static-libstdc++ -static-libgcc LINKER:--gc-sections)
set_target_properties(choose-bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

configure_file(cpack.cmake.in cpack.cmake @ONLY)

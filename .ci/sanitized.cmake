# Most of a test's time goes into reading reports, so that part alone is worth optimising.
cmake_language(DEFER CALL target_compile_options blaswatch_core PRIVATE -O1 -Xclang -fno-validate-pch)
# Tests time this stand-in against the BLAS that it wraps, so it must add next to nothing.
cmake_language(DEFER CALL target_compile_options faulty_blas
  PRIVATE -O2 -fno-sanitize=all -Xclang -fno-validate-pch)

# Files compiled as one share their templates, which halves the time. GCC and clang-tidy still take
# each file alone.
function(blaswatch_group_sources folder)
  get_directory_property(targets DIRECTORY ${folder} BUILDSYSTEM_TARGETS)
  foreach(target IN LISTS targets)
    get_target_property(sources ${target} SOURCES)
    list(FILTER sources INCLUDE REGEX "^${folder}/.*\\.cpp$")
    if(NOT sources)
      continue()
    endif()
    execute_process(COMMAND node ${PROJECT_SOURCE_DIR}/.ci/unity.js ${sources}
      OUTPUT_VARIABLE groups COMMAND_ERROR_IS_FATAL ANY)
    foreach(source group IN ZIP_LISTS sources groups)
      set_source_files_properties(${source} DIRECTORY ${folder} PROPERTIES UNITY_GROUP ${group})
    endforeach()
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
    target_compile_options(${target} PRIVATE -Wno-shadow)
  endforeach()
  get_directory_property(folders DIRECTORY ${folder} SUBDIRECTORIES)
  foreach(below IN LISTS folders)
    blaswatch_group_sources(${below})
  endforeach()
endfunction()

if(GROUP_SOURCES)
  cmake_language(DEFER CALL blaswatch_group_sources ${PROJECT_SOURCE_DIR})
endif()

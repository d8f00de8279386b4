# Files compiled as one share their templates, which halves the time of a whole build.
option(BLASWATCH_UNITY "Compile files in groups" OFF)
set(BLASWATCH_UNITY_EXCEPT "" CACHE STRING "Folders whose files are compiled alone all the same")

# Groups the C++ sources of each target in `folder` and below it.
function(blaswatch_group_sources folder)
  file(RELATIVE_PATH name ${PROJECT_SOURCE_DIR} ${folder})
  if(name AND name IN_LIST BLASWATCH_UNITY_EXCEPT)
    return()
  endif()
  get_directory_property(targets DIRECTORY ${folder} BUILDSYSTEM_TARGETS)
  foreach(target IN LISTS targets)
    get_target_property(sources ${target} SOURCES)
    list(FILTER sources INCLUDE REGEX "^/.*\\.cpp$") # those that were globbed
    list(LENGTH sources count)
    if(count LESS 3)
      continue()
    endif()
    execute_process(COMMAND ${NODE} ${PROJECT_SOURCE_DIR}/cmake/unity.js ${sources}
      OUTPUT_VARIABLE groups COMMAND_ERROR_IS_FATAL ANY)
    foreach(source group IN ZIP_LISTS sources groups)
      set_source_files_properties(${source} DIRECTORY ${folder} PROPERTIES UNITY_GROUP ${group})
    endforeach()
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  endforeach()
  get_directory_property(folders DIRECTORY ${folder} SUBDIRECTORIES)
  foreach(below IN LISTS folders)
    blaswatch_group_sources(${below})
  endforeach()
endfunction()

if(BLASWATCH_UNITY)
  blaswatch_group_sources(${PROJECT_SOURCE_DIR})
endif()

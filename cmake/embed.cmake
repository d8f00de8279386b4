# blaswatch_embed(TARGET FUNCTION FILE...) builds files into a target, and defines
#   std::span<const blaswatch::EmbeddedFile> blaswatch::FUNCTION();
# which lists them under their file names, in the order given.
function(blaswatch_embed target function)
  set(source "#include \"core/embedded_file.h\"\n")
  set(entries "")
  set(paths "")
  foreach(path IN LISTS ARGN)
    cmake_path(ABSOLUTE_PATH path)
    cmake_path(GET path FILENAME name)
    string(MAKE_C_IDENTIFIER "${function}_${name}" symbol)
    string(APPEND source
      "asm(R\"(.pushsection .rodata\n${symbol}:\n.incbin \"${path}\"\n${symbol}_end:\n.popsection)\");\n"
      "extern \"C\" const char ${symbol}[], ${symbol}_end[];\n")
    string(APPEND entries "    {\"${name}\", {${symbol}, ${symbol}_end}},\n")
    list(APPEND paths ${path})
  endforeach()
  string(APPEND source
    "namespace blaswatch {\nstd::span<const EmbeddedFile> ${function}() {\n"
    "  static const EmbeddedFile files[] = {\n${entries}  };\n  return files;\n}\n}\n")
  set(output ${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp)
  file(CONFIGURE OUTPUT ${output} CONTENT "${source}" @ONLY)
  set_source_files_properties(${output} PROPERTIES OBJECT_DEPENDS "${paths}"
    SKIP_UNITY_BUILD_INCLUSION ON)
  target_sources(${target} PRIVATE ${output})
endfunction()

# The target blaswatch_httplib: cpp-httplib, compiled once.
# As one header it costs each file that includes it 16 s, so it is split at the borders that its
# authors mark for this.
find_package(httplib REQUIRED COMPONENTS OpenSSL)
if(httplib_VERSION VERSION_LESS 0.43)
  message(FATAL_ERROR "cpp-httplib ${httplib_VERSION} is too old to face a network: use 0.43 or later")
endif()

if(HTTPLIB_IS_COMPILED)
  add_library(blaswatch_httplib INTERFACE)
  target_link_libraries(blaswatch_httplib INTERFACE httplib::httplib)
  return()
endif()

block()
  set(border "// ----------------------------------------------------------------------------")
  set(folder ${PROJECT_BINARY_DIR}/httplib)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${HTTPLIB_HEADER_PATH})
  file(READ ${HTTPLIB_HEADER_PATH} whole)
  string(FIND "${whole}" "${border}" begin)
  string(FIND "${whole}" "${border}" end REVERSE)
  math(EXPR length "${end} - ${begin}")
  string(SUBSTRING "${whole}" 0 ${begin} head)
  string(SUBSTRING "${whole}" ${begin} ${length} body)
  string(SUBSTRING "${whole}" ${end} -1 tail)
  string(REPLACE "inline " "" body "${body}")
  file(WRITE ${folder}/httplib.h.new "${head}${tail}")
  file(WRITE ${folder}/httplib.cpp.new "#include \"httplib.h\"\nnamespace httplib {\n${body}}\n")
  foreach(file httplib.h httplib.cpp)
    file(COPY_FILE ${folder}/${file}.new ${folder}/${file} ONLY_IF_DIFFERENT)
  endforeach()

  add_library(blaswatch_httplib STATIC ${folder}/httplib.cpp)
  target_include_directories(blaswatch_httplib SYSTEM BEFORE PUBLIC ${folder})
  target_compile_definitions(blaswatch_httplib PUBLIC CPPHTTPLIB_OPENSSL_SUPPORT)
  # Its client would ask for a 100 Continue, and cannot read the two that Caddy then sends.
  target_compile_definitions(blaswatch_httplib PRIVATE CPPHTTPLIB_EXPECT_100_THRESHOLD=0)
  target_link_libraries(blaswatch_httplib PUBLIC OpenSSL::SSL OpenSSL::Crypto Threads::Threads)
endblock()

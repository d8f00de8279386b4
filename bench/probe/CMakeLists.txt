file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(blaswatch_probe STATIC ${sources})
target_link_libraries(blaswatch_probe PUBLIC blaswatch_core ${CMAKE_DL_LIBS})

if(BLASWATCH_HAS_CUDA)
  file(GLOB sources CONFIGURE_DEPENDS cuda/*.cpp cuda/*.cu)
  target_sources(blaswatch_probe PRIVATE ${sources})
  target_link_libraries(blaswatch_probe PUBLIC CUDA::cudart_static CUDA::cupti)
endif()

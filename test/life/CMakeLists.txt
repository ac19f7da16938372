# Applications that treat the module as roughly as real ones do.

find_package(Threads REQUIRED)

add_host(life_allocations allocations.c workout.c)
add_host(life_capacity capacity.c)
add_host(life_residue residue.c)
add_host(life_scenes scenes.c workout.c)
target_link_libraries(life_scenes PRIVATE Threads::Threads)
add_host(life_handshakes handshakes.c)
target_link_libraries(life_handshakes PRIVATE OpenSSL::SSL)
add_host(life_dead_stacks dead_stacks.c)
add_host(life_stack stack.c)
add_host(life_jobs jobs.c)
target_link_libraries(life_jobs PRIVATE OpenSSL::SSL)
add_custom_target(life DEPENDS life_allocations life_capacity life_dead_stacks life_handshakes
                               life_jobs life_residue life_scenes life_stack)

# A host with a libcrypto of its own, as Node has, beside the one that the module is linked to.
get_filename_component(folder ${OPENSSL_CRYPTO_LIBRARY} DIRECTORY)
if(EXISTS ${folder}/libcrypto.a)
  add_executable(life_scenes_static scenes.c workout.c)
  target_link_libraries(life_scenes_static PRIVATE fastec_support ${folder}/libcrypto.a
                                                   Threads::Threads ${CMAKE_DL_LIBS})
  add_dependencies(life_scenes_static fastec fastec_at_once)
  add_dependencies(life life_scenes_static)
endif()

# Where things are installed. The default prefix is the chosen OpenSSL's own, so that the module
# lands where that OpenSSL looks; another prefix gets the same layout.

get_filename_component(openssl_prefix ${OPENSSL_INCLUDE_DIR} DIRECTORY)
get_filename_component(openssl_libdir ${OPENSSL_CRYPTO_LIBRARY} DIRECTORY)
if(CMAKE_INSTALL_PREFIX_INITIALIZED_TO_DEFAULT)
  set_property(CACHE CMAKE_INSTALL_PREFIX PROPERTY VALUE ${openssl_prefix})
endif()
include(GNUInstallDirs)

file(RELATIVE_PATH modules ${openssl_prefix} ${openssl_libdir}/ossl-modules)
set(FASTEC_MODULE_DIR ${modules} CACHE STRING "Where fastec.so goes, relative to the prefix")

# An OpenSSL outside the system's library path must still be found after installation.
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)

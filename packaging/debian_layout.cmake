# CPack runs this on the staged files. Under /usr, Debian compresses man pages, and its zsh reads another folder.
set(share ${CPACK_TEMPORARY_DIRECTORY}/programs/usr/share)
if(CPACK_GENERATOR STREQUAL DEB AND EXISTS ${share})
  execute_process(COMMAND gzip -9n ${share}/man/man1/troupe.1 COMMAND_ERROR_IS_FATAL ANY)
  file(RENAME ${share}/zsh/site-functions ${share}/zsh/vendor-completions)
endif()

@echo off
rem Opens a command prompt in your own folder, in which `ecotone` is a command.
set "PATH=%~dp0bin;%PATH%"
cd /d "%USERPROFILE%"
ecotone --help
cmd /k

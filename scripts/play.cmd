@echo off
rem Starts the game, setting it up first if need be. Takes the arguments of dnd-arena.
setlocal
call "%~dp0environment.cmd" play
if not "%errorlevel%"=="0" exit /b 1
"%venv%\Scripts\python.exe" -P -m dnd_arena %*
exit /b %errorlevel%

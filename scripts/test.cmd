@echo off
rem Runs every check. With arguments, runs only pytest, from the checkout's root, and passes them on.
setlocal
call "%~dp0environment.cmd" test "[dev,lab,cluster,rl]"
if not "%errorlevel%"=="0" exit /b 1
cd /d "%~dp0.."
set "PATH=%venv%\Scripts;%PATH%"
if "%~1"=="" goto every_check
python -m pytest --numprocesses 2 %*
exit /b %errorlevel%

:every_check
set "failed="
call :check ruff check
call :check ruff format --check
rem The types are checked for one platform everywhere, so that every machine finds the same faults.
call :check mypy --platform linux
call :check lint-imports
call :check pytest --numprocesses 2 --quiet
if defined failed goto some_failed
echo All checks passed.
exit /b 0

:some_failed
echo dnd-arena: these checks failed: %failed:~2% 1>&2
exit /b 1

:check
echo == %*
%*
if not "%errorlevel%"=="0" set "failed=%failed%; %*"
exit /b 0

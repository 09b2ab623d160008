@echo off
rem environment.cmd NAME [EXTRAS]: makes .venv-NAME-windows if need be, and sets venv to its path.
rem PYTHON, if set, is the only Python tried.
set "PYTHONDONTWRITEBYTECODE="
set "venv=%~dp0..\.venv-%~1-windows"
set "base="
if defined PYTHON goto only_one
call :try py
if not defined base call :try python
if not defined base call :try python3
goto chosen

:only_one
call :try "%PYTHON%"

:chosen
if not defined base goto missing
"%base%" "%~dp0environment.py" "%venv%" %2 <nul 1>&2
exit /b %errorlevel%

:missing
echo dnd-arena: this needs Python 3.11 or later, and found none that is. 1>&2
echo Install it from https://www.python.org/downloads/ or set PYTHON to its path. 1>&2
exit /b 1

:try
%1 -c "import sys; sys.exit(sys.hexversion not in range(0x030B0000, 0x04000000))" <nul >nul 2>nul
if "%errorlevel%"=="0" set "base=%~1"
exit /b 0

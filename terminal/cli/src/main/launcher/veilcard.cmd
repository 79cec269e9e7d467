@echo off
rem Starts Veilcard from the tree that holds this file. VEILCARD_OPTS adds options for the JVM.
setlocal
set "VEILCARD_JAVA=java"
if defined JAVA_HOME set "VEILCARD_JAVA=%JAVA_HOME%\bin\java"
"%VEILCARD_JAVA%" %VEILCARD_OPTS% "-Dveilcard.home=%~dp0.." -jar "%~dp0..\lib\veilcard\veilcard.jar" %*
exit /b %ERRORLEVEL%

// error at line 2
foreach i = 0b01 - 0b11 in def a # i;

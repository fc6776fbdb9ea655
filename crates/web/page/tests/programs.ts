// Listings that several tests run.

/** For the Atari. Prints each new position of the first joystick, and of its button. */
export const STICK = [
  '10 PRINT "READY"',
  "20 S=STICK(0)+100*STRIG(0):IF S=L THEN 20",
  '30 PRINT "AT ";S:L=S:GOTO 20',
];

/** For the TI-84 Plus CE. Keeps two counts in one list, as games do: 1 starts a game, and 2 saves. */
export const SAVER = [
  "SetUpEditor ʟGAME",
  "4→dim(ʟGAME)",
  "ClrHome",
  "While 1",
  'Output(1,1,"GAME"):Output(1,6,ʟGAME(1))',
  'Output(2,1,"SAVE"):Output(2,6,ʟGAME(4))',
  "Repeat K:getKey→K:End",
  "If K=92:ʟGAME(1)+1→ʟGAME(1)",
  "If K=93:ʟGAME(4)+1→ʟGAME(4)",
  "End",
];

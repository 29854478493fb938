// When a cue happens: a base, then any number of times added or taken away.
//
//   1.5s        autoafter + 250ms        offer.word(3) - 0.1s
grammar Timing;

expression : base shift* EOF ;

base
  : sign=('+' | '-')? TIME
  | REFERENCE ('(' TIME ')')?
  | KEYWORD
  ;

shift : sign=('+' | '-') TIME ;

// An id may hold any hyphen. A point holds one only before a letter, so that a.end-1s is a subtraction.
REFERENCE : LETTER (LETTER | DIGIT | '-')* '.' (LETTER | DIGIT) (LETTER | DIGIT | '-' LETTER)* ;

// autosynch or autoafter. Other words are let through, to be named in the message.
KEYWORD : LETTER (LETTER | DIGIT)* ;

// Looser than a time is, for the same reason.
TIME : (DIGIT | '.') (DIGIT | [.:,])* (' '? [a-zA-Z]+)? ;

SPACE : [ \t\r\n\u00A0]+ -> skip ;
OTHER : . ;

fragment LETTER : [a-zA-Z_\u00C0-\uFFFD] ;
fragment DIGIT : [0-9] ;

// One line of a .demeanour file, in lower case. Indentation is free.
grammar Demeanour;

line
  : ( importing | parameter | term | switching | sharing | exporting | output | clash
    | command | adjective | profile | situation | layer | mixture | setting | change | request
    )? EOF
  ;

importing : 'import' text ;

// The network
parameter : 'parameter' word '=' value (','? (range | choices))? ;
range : 'from' number 'to' number ;
choices : 'one' 'of' word ((',' 'or'? | 'or') word)+ ;
term : 'term' word '=' sum (','? range)? ;
switching : 'switch' word 'on' factor ':' branch (',' branch)* ;
branch : ('otherwise' | word 'gives') sum ;
sharing : 'share' word 'among' member (separator member)* (','? 'every' amount)? ;
member : word ('worth' number)? ;
exporting : 'export' word (separator word)* ;
output : (('posture' | 'gesture' | 'face') name | 'gaze' | 'distance') '=' sum ;
clash : 'never' 'together' name (separator name)+ ;

sum : product (('+' | '-' | 'or') product)* ;
product : factor (('*' | 'and') factor)* ;
factor : ('-' | 'not')? ('their'? word | figure) ;

// Headings, and the lines beneath them
command : 'command' text ;
adjective : 'adjective' word ;
profile : 'profile' name ;
situation : 'situation' name ;
layer : ('with' | 'as' | 'in') name ;
mixture : 'is' portion (separator portion)* ;
portion : word number? ;
setting : 'set' word 'to' value ;
change : ('raise' | 'lower') word 'by' number ;
request : ('posture' | 'gesture' | 'face') name ;

value : word | number ;
name : word | TEXT ;
word
  : ~(TEXT | NUMBER | OTHER | ',' | ':' | '=' | '+' | '-' | '*'
     | 'and' | 'or' | 'not' | 'their' | 'from' | 'every' | 'otherwise')
  ;
separator : ',' 'and'? | 'and' ;
text : TEXT ;
number : '-'? NUMBER ;
figure : NUMBER ;
amount : NUMBER ('s' | 'seconds')? ;

TEXT : '"' ~'"'* '"' | [\u201C\u201D] ~["\u201D]* ["\u201D] ;
NUMBER : '.'? DIGIT (DIGIT | [.,] DIGIT)* [a-z]* ;
WORD : LETTER (LETTER | DIGIT)* ;
COMMENT : '#' ~[\r\n]* -> skip ;
SPACE : [ \t\u00A0]+ -> skip ;
OTHER : . ;

fragment LETTER : [a-z_\u00C0-\u1FFF\u2070-\uFFFD] ;
fragment DIGIT : [0-9] ;

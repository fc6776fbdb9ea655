//! Control flow, expressions, variables and how values are shown.

use crate::{assert_fails, assert_prints};

#[test]
fn blocks_close_on_a_run_time_stack() {
    assert_prints(&[
        ("For(K,3,1,-1):Disp K:End:Disp K", "3|2|1|0"),
        ("For(K,2,1):Disp 0:End:Disp K", "2"),
        ("While K<2:K+1→K:End:Repeat 1:Disp K:End", "2"),
        ("If 0:Then:If 1:Then:Disp 1:End:Else:Disp 2:End:Disp 3", "2|3"),
        ("If 0:Disp 1:Disp 2", "2"),
        ("If 0:\nDisp 1", "1"),
        ("If 1\n::Then\n::Disp 1\nEnd", "1"),
        ("For(K,1,2):If K=1:Goto X:Disp 9:Lbl X:End", "9"),
        ("For(K,1,2):Goto S:End:Disp 0:Stop\nLbl S:Disp K:End:Disp 7", "1|2|7"),
        ("While 0:Disp \"End:\":End:Disp 1", "1"),
        ("If 0:Then:Disp 1", ""),
        ("1→A:2→B:DelVar ADelVar BDisp A+B", "0"),
        ("5→N:IS>(N,5):Disp 0:DS<(N,5):Disp N", "5"),
        ("If 0:Then:)(:End:Disp 1", "1"),
    ]);
    assert_fails(&[
        ("End", "ERR:SYNTAX"),
        ("Else", "ERR:SYNTAX"),
        ("If 1", "ERR:SYNTAX"),
        ("Goto Z", "ERR:LABEL"),
        ("Lbl A:If 1:Then:Goto A", "ERR:MEMORY"),
        ("prgmPROG", "ERR:MEMORY"),
        ("prgmOTHER", "ERR:UNDEFINED"),
        ("If {1}:Disp 1", "ERR:DATA TYPE"),
    ]);
}

#[test]
fn operators_bind_as_on_the_calculator() {
    assert_prints(&[
        ("Disp 6/2(1+2),2^⁻1,⁻3²,2⁻3,3!²,2^2^3", "9|.5|⁻9|⁻6|36|64"),
        ("Disp 1=1 and 2>3 or 4≠5,5 nCr 2*2,3ˣ√27,50%", "1|20|3|.5"),
        ("2→A:Disp A(3),2A²,AA(A", "6|8|8"),
        ("3:Disp Ans(2)²", "12"),
        ("{3,4:Disp Ans(2)²", "16"),
        ("[[1,2][3,4:Disp Ans(2,1", "3"),
        ("Disp ᴇ2,.,1.5ᴇ⁻2,30°15'36\"", "100|0|.015|30.26"),
        ("Disp 1/3*3=1,1/3*3<1,.5!", "1|0|.8862269255"),
        ("2(1+2→A:Disp A", "6"),
        ("Disp 1\n2+2", "1|4"),
    ]);
    assert_fails(&[("1.2.3", "ERR:SYNTAX"), ("sin(1,2)", "ERR:ARGUMENT"), ("\"A\"+1", "ERR:DATA TYPE")]);
}

#[test]
fn numbers_are_shown_as_the_modes_say() {
    assert_prints(&[
        ("Disp 2/3,⁻1/700,99999999999,1/7000", ".6666666667|⁻.0014285714|1ᴇ11|1.428571429ᴇ⁻4"),
        ("Fix 2:Disp 0,.5,999.999,.0001", "0.00|.50|1000.00|1.00ᴇ⁻4"),
        ("Sci:Disp 1234,0:Fix 1:Disp 9.96", "1.234ᴇ3|0ᴇ0|1.0ᴇ1"),
        ("Eng:Disp 12345,.00012", "12.345ᴇ3|120ᴇ⁻6"),
        ("Disp .75►Frac,⁻22/7►Frac,π►Frac,.333►Frac", "3/4|⁻22/7|3.141592654|333/1000"),
        ("Disp {.5,2}►Frac,90.5025►DMS", "{1/2 2}|90°30'9\""),
        ("Disp [[1,⁻20][300,4]]", "[[1   ⁻20] | [300 4  ]]"),
        ("Disp toString({1,.5}),eval(2^10)", "{1,.5}|1024"),
    ]);
}

#[test]
fn complex_numbers_follow_the_mode() {
    assert_prints(&[
        ("Disp 𝑖²,(1+2𝑖)(3-𝑖),1/𝑖,𝑒^(π𝑖),conj(2+𝑖)", "⁻1|5+5𝑖|⁻𝑖|⁻1|2-𝑖"),
        ("a+b𝑖:Disp √(⁻4),ln(⁻1),√(3+4𝑖)", "2𝑖|3.141592654𝑖|2+𝑖"),
        ("Degree:Disp 2𝑖►Polar,angle(⁻1)", "2𝑒^(90𝑖)|180"),
        ("Disp (⁻8)^(2/3),int(1.5+2.5𝑖)", "4|1+2𝑖"),
    ]);
    assert_fails(&[("√(⁻1", "ERR:NONREAL ANS"), ("sin(𝑖", "ERR:DATA TYPE"), ("ln(0", "ERR:DOMAIN")]);
}

#[test]
fn each_kind_of_variable_has_its_rules() {
    assert_prints(&[
        ("{1,2→AB:{3→C:Disp ʟAB+ʟC(1),C", "{4 5}|0"),
        ("{1→L₁:L₁→L₂:5→L₁(1):Disp L₂", "{1}"),
        ("7→ʟNEW(1):3→dim(ʟNEW):Disp ʟNEW,dim(L₃", "{7 0 0}|0"),
        ("{1,2}→dim([A]):9→[A](1,2):Disp [A]", "[[0 9]]"),
        ("\"X²+A\"→Y₁:1→A:5→X:Disp Y₁(3),Y₁,Y₁({1,2}),X", "10|26|{2 5}|5"),
        ("\"2L₁\"→L₂:{1,2}→L₁:Disp L₂:{5}→L₁:Disp L₂(1)", "{2 4}|10"),
        ("\"u(𝑛-1)+u(𝑛-2)\"→u:{1,1}→u(𝑛Min):Disp u(10),u(1,5)", "55|{1 1 2 3 5}"),
        ("0→Xmin:2→ΔX:Disp Xmax,ΔX", "528|2"),
        ("12→P/Y:Disp |C/Y", "12"),
        ("{4→ʟA:Archive ʟA:SetUpEditor A,B:Disp ʟA,dim(ʟB", "{4}|0"),
    ]);
    assert_fails(&[
        ("1→A:Archive A:A", "ERR:ARCHIVED"),
        ("Archive X", "ERR:VARIABLE"),
        ("Disp L₁", "ERR:INVALID DIM"),
        ("Y₁", "ERR:INVALID"),
        ("\"Y₁\"→Y₁:Y₁", "ERR:MEMORY"),
        ("5→Str1", "ERR:DATA TYPE"),
        ("x̄", "ERR:UNDEFINED"),
    ]);
}

#[test]
fn strings_count_tokens() {
    assert_prints(&[
        ("Disp length(\"sin(X)\"),length(\"point(s)\"),length(\"RED\"),length(\"{End}\")", "3|8|3|1"),
        ("\"AB:C→Str1:Disp sub(Str1,3,2)+\"!\",inString(Str1,\"C\"),Str1=\"AB\"", ":C!|4|0"),
        ("Disp \"A->B<=C\":\"HI->Str1:Disp Str1", "A->B<=C|HI"),
        ("\"-2pi\"→Str1:Disp expr(Str1),expr(\"{1,2\")", "⁻6.283185307|{1 2}"),
        ("String►Equ(\"2X\",Y₂):Equ►String(Y₂,Str2):Disp Y₂(4),Str2", "8|2X"),
    ]);
    assert_fails(&[
        ("sub(\"AB\",2,2)", "ERR:INVALID DIM"),
        ("\"\"+\"A\"", "ERR:INVALID DIM"),
        ("\"expr(Str1)\"→Str1:expr(Str1)", "ERR:ILLEGAL NEST"),
        ("\"A\":While 1:Ans+Ans:End", "ERR:MEMORY"),
    ]);
}

#[test]
fn a_parenthesis_after_a_letter_stays_in_a_string() {
    assert_prints(&[("Disp \"point(s) F(X)\",length(\"point(s)\"),length(\"A√(\")", "point(s) F(X)|8|2")]);
}

#[test]
fn blanks_may_end_any_statement() {
    assert_prints(&[("Degree{$29}:Disp sin(30{$29}{$29}\nDisp 1{$29}", ".5|1")]);
}

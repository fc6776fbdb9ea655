//! The functions and analyses. The figures for statistics are SciPy's, to six places.

use crate::{assert_fails, assert_prints};

#[test]
fn numbers_and_lists() {
    assert_prints(&[
        ("Disp gcd(12,{18,5}),lcm(4,6),remainder(17,5),log(8,2),round(⁻2.5,0)", "{6 1}|12|2|3|⁻3"),
        ("Degree:Disp sin(30),tan⁻¹(1),πʳ,R►Pr(3,4),P►Rx(2,60)", ".5|45|180|5|1"),
        ("Disp seq(K²,K,5,1,⁻2),prod({2,3,4},2),min({3,1},2),augment({1},{2})", "{25 9 1}|12|{2 1}|{1 2}"),
        ("{3,1,2→L₁:{7,8,9→L₂:SortD(L₁,L₂):Fill(4,L₁):Disp L₁,L₂", "{4 4 4}|{7 9 8}"),
        ("Disp mean({1,2},{3,1}),median({4,1,3,2}),variance({1,2,3,4", "1.25|2.5|1.666666667"),
        ("0→rand:Disp randInt(1,10,6),sum(randIntNoRep(1,9", "{10 10 2 6 5 8}|45"),
        ("Disp piecewise(1/0,0,2,1),Σ(K,K,1,100)", "2|5050"),
    ]);
    assert_fails(&[
        ("tan(π/2", "ERR:DOMAIN"),
        ("seq(K,K,1,1000", "ERR:INVALID DIM"),
        ("70!", "ERR:OVERFLOW"),
    ]);
}

#[test]
fn matrices() {
    assert_prints(&[
        ("[[3,2][4,3→[A]:Disp det([A]),[A]⁻¹,[A][A]⁻¹=identity(2)", "1|[[3  ⁻2] | [⁻4 3 ]]|1"),
        ("Disp toString(rref([[1,2,3][4,5,6][7,8,9", "[[1,0,⁻1][0,1,2][0,0,0]]"),
        ("Disp toString(*row+(2,rowSwap([[1,2][3,4]]ᵀ,1,2),1,2", "[[2,4][5,11]]"),
        ("Disp toString([[1,1][1,0]]^10", "[[89,55][55,34]]"),
        ("List►matr({1,2},{3},[B]):Matr►list([B],2,L₁):Disp L₁", "{3 0}"),
    ]);
    assert_fails(&[("[[1,2][2,4]]⁻¹", "ERR:SINGULAR MAT"), ("[[1,2]][[1,2]]", "ERR:DIM MISMATCH")]);
}

#[test]
fn calculus() {
    assert_prints(&[
        ("Disp nDeriv(X³,X,2),fnInt(sin(X),X,0,π),fnInt(X,X,⁻1,1)", "12.000001|2|0"),
        ("Disp solve(X²-2,X,1),solve(X²-2,X,⁻1),solve(ln(X)-1,X,9)", "1.414213562|⁻1.414213562|2.718281828"),
        ("Disp round(fMin((X-2)²,X,0,9),4),round(fMax(sin(X),X,0,3),4)", "2|1.5708"),
    ]);
    assert_fails(&[("solve(X²+1,X,0", "ERR:NO SIGN CHNG"), ("solve(1/X,X,1", "ERR:NO SIGN CHNG")]);
}

#[test]
fn finance_and_the_clock() {
    assert_prints(&[
        ("Fix 2:Disp tvm_Pmt(360,8,100000,0,12),tvm_FV(10,5,⁻100,0)", "⁻733.76|162.89"),
        ("Fix 2:Disp tvm_𝗡(8,100000,⁻733.7646,0,12),tvm_I%(10,⁻100,0,162.889463)", "360.00|5.00"),
        ("10→I%:100→PV:⁻30→PMT:Disp bal(2),ΣPrn(1,2),ΣInt(1,2)", "58|⁻42|⁻18"),
        ("Disp npv(10,⁻50,{55,121}),irr(⁻100,{0,121}),►Eff(10,2),dbd(1.0107,2512.07)", "100|10|10.25|358"),
        (
            "setDate(2024,2,28):setTime(23,59,59):Wait 1.5:Disp getDate,getTmStr(12),getDtStr(3)",
            "{2024 2 29}|12:00AM|24/02/29",
        ),
        ("startTmr→T:Wait 3:ClockOff:Wait 3:Disp checkTmr(T),dayOfWk(1969,7,20)", "3|1"),
    ]);
}

/// Checks what a program leaves in some expressions, with data in L₁ and L₂.
fn assert_finds(cases: &[(&str, &str, &str)]) {
    for (command, results, wanted) in cases {
        let program =
            format!("{{1,2,3,4,5,6→L₁:{{2,3,5,4,8,9→L₂\n{command}\nDisp toString(round({{{results}}},6");
        assert_prints(&[(&program, &format!("{{{wanted}}}"))]);
    }
}

#[test]
fn distributions() {
    assert_finds(&[
        ("", "normalpdf(1),normalcdf(⁻1,1),invNorm(.975)", ".241971,.682689,1.959964"),
        ("", "tpdf(1,5),tcdf(⁻1,2,7),invT(.975,10)", ".21968,.781882,2.228139"),
        ("", "χ²pdf(3,4),χ²cdf(0,9,4),Fpdf(1,3,8),Fcdf(0,2.5,3,8)", ".167348,.938901,.392232,.866515"),
        ("", "binompdf(10,.3,3),binomcdf(100,.5,40),invBinom(.5,10,.3)", ".266828,.028444,3"),
        ("", "poissonpdf(3,2),poissoncdf(3,4),geometpdf(.2,3),geometcdf(.2,3)", ".224042,.815263,.128,.488"),
    ]);
    assert_prints(&[("Disp binompdf(2,.5),binomcdf(2,1)", "{.25 .5 .25}|{0 0 1}")]);
}

#[test]
fn statistics_and_regressions() {
    assert_finds(&[
        ("1-Var Stats L₂", "n,Σx²,minX,Q₁,Med,Q₃", "6,199,2,3,4.5,8"),
        ("2-Var Stats", "x̄,Σxy,maxY", "3.5,133,9"),
        ("LinReg(ax+b) L₁,L₂,Y₁", "a,b,r,Y₁(10),ʟRESID(1)", "1.4,.266667,.93982,14.266667,.333333"),
        ("QuadReg", "a,b,c", ".142857,.4,1.6"),
        ("ExpReg", "a,b", "1.626971,1.339858"),
        ("PwrReg", "a,b", "1.847333,.817981"),
        ("Med-Med", "a,b", "1.5,⁻.083333"),
        ("(L₁+1990)→L₃:2L₁³→L₄:CubicReg L₃,L₄", "a,[R²]", "2,1"),
        ("10/(1+8𝑒^(⁻.9L₁→L₂:Logistic", "a,b,c", "8,.9,10"),
        ("3sin(1.1L₁+.5)+2→L₂:SinReg", "a,b,c,d", "3,1.1,.5,2"),
    ]);
    assert_prints(&[("{1,2→L₁:{3,5→L₂:LinReg(ax+b)", "LinReg| y=ax+b| a=2| b=1")]);
}

#[test]
fn tests_and_intervals() {
    assert_finds(&[
        ("Z-Test(0,5,1,100", "z,p", "2,.0455"),
        ("1-PropZTest(.5,60,100", "z,p", "2,.0455"),
        ("T-Test 3,L₂", "t,p", "1.904366,.115216"),
        ("TInterval L₂", "lower,upper", "2.242022,8.091312"),
        ("2-SampTTest L₁,L₂,⁻1", "t,p,df", "⁻1.216261,.127846,8.745751"),
        ("2-SampTTest L₁,L₂,0,1", "p", ".251815"),
        ("2-SampFTest", "𝙵,p", ".450644,.402192"),
        ("χ²-Test([[10,20][30,25]],[C]", "χ²,p,df", "3.505892,.061151,1"),
        ("χ²GOF-Test({8,12,10},{10,10,10},2", "χ²,p", ".8,.67032"),
        ("ANOVA(L₁,L₂,{7,9,11", "𝙵,p,{$6237},{$623A}", "5.651813,.018644,2,12"),
        ("LinRegTTest", "t,p", "5.501337,.005323"),
        ("LinRegTInt", "lower", ".69344"),
    ]);
}

#[test]
fn a_sequence_may_be_defined_by_a_later_term() {
    assert_prints(&[
        ("SEQ(𝑛+1):\"𝑛u(𝑛)→u:1→u(𝑛Min):u(1,5", "{1 1 2 6 24}"),
        ("SEQ(𝑛+2):\"u(𝑛+1)+u(𝑛)→u:{2,1→u(𝑛Min):u(1,6", "{1 2 3 5 8 13}"),
    ]);
}

#[test]
fn nothing_is_linked() {
    assert_prints(&[("5→A:Send(A):Send({1,2}):Send(\"SET LIGHT ON\"):Get(A):A", "5")]);
}

"""The frame of a diagnosis: the puzzle, the table of checks and its remarks."""

from regkit.messages.message import Message

SUBTITLE = Message("Diagnosis, {n:,} {n:observation|observations}", "회귀진단, 관측치 {n:,}개")
TITLES = {
    "small_sample": Message("Small sample", "작은 표본"),
    "nonlinearity": Message("Nonlinearity", "비선형성"),
    "collinearity": Message("Multicollinearity", "다중공선성"),
    "overfit": Message("Overfitting", "과적합"),
    "heteroscedasticity": Message("Unequal variance", "이분산성"),
    "non_normality": Message("Non-normal residuals", "잔차의 비정규성"),
    "autocorrelation": Message("Autocorrelation", "자기상관"),
    "influence": Message("Influential rows and outliers", "영향점과 이상치"),
}
PUZZLE_TITLE = Message(
    "Why is F significant when some t tests are not?",
    "F 검정은 유의한데 t 검정은 왜 유의하지 않습니까?",
)
PUZZLE = Message(
    "The model as a whole is significant ({p}), but {names} {count:is|are} not. A t test asks "
    "what one term adds to all the others. There are three usual causes.",
    "모형 전체는 유의하지만({p}) {names:은} 유의하지 않습니다. t 검정은 다른 변수가 모두 있을 때 "
    "그 변수가 추가로 설명하는 부분만 봅니다. 흔한 원인은 세 가지입니다.",
)
MAY_BE_A_CAUSE = Message(
    "{cause}: found, and a possible cause.",
    "{cause}: 해당하며, 원인일 수 있습니다.",
)
NOT_A_CAUSE = Message("{cause}: no sign of it.", "{cause}: 징후가 없습니다.")
ELSEWHERE = Message(
    "{cause}: found, but among other terms.",
    "{cause}: 해당하지만 다른 변수들 사이의 문제입니다.",
)
CANNOT_TELL = Message(
    "{cause}: these data cannot tell.",
    "{cause}: 이 데이터로는 판단할 수 없습니다.",
)
JOINTLY_STRONG = Message(
    "Tested together, the weak terms are significant: {test}, {p}. They explain something "
    "between them, so do not drop them all at once.",
    "유의하지 않은 변수들을 함께 검정하면 유의합니다({test}, {p}). 이 변수들이 함께 설명하는 "
    "부분이 있으므로 한꺼번에 빼면 안 됩니다.",
)
JOINTLY_WEAK = Message(
    "Tested together, the weak terms are not significant at 5% either: {test}, {p}. So these data "
    "neither show that they matter nor rule that out.",
    "유의하지 않은 변수들을 함께 검정해도 유의수준 5%에서 유의하지 않습니다({test}, {p}). 따라서 "
    "이 변수들이 필요하다고도, 효과가 없다고도 단정할 수 없습니다.",
)
NO_CAUSE = Message(
    "None of the three was found to account for it. One strong term is enough to make F "
    "significant, and the others may simply add little.",
    "세 가지 가운데 원인으로 확인된 것은 없습니다. 뚜렷한 변수가 하나만 있어도 F 검정은 유의할 수 "
    "있습니다. 나머지 변수는 그저 설명력을 거의 보태지 못하는 것일 수 있습니다.",
)
IN_INTERACTION = Message(
    "{names} {count:is|are} also in an interaction. The t test of such a term is about its "
    "effect where the other variable is 0 or at its reference level, so it is no reason to drop "
    "the term.",
    "{names:은} 상호작용항에도 들어 있습니다. 이때 t 검정은 상대 변수가 0이거나 기준 범주일 때의 "
    "효과만 보므로, 유의하지 않다는 이유만으로 빼서는 안 됩니다.",
)
PARTLY_WEAK = Message(
    "Some coefficients of {names} are not significant, but {count:the term|each term} as a whole "
    "is. Judge a category or a polynomial by all its columns together.",
    "{names}의 계수 가운데 일부는 유의하지 않지만 항 전체로는 유의합니다. 범주형 변수나 다항식은 "
    "모든 열을 묶어서 판단합니다.",
)
OVERVIEW = Message("Checks", "점검 결과")
CHECK = Message("check", "항목")
RESULT = Message("result", "판정")
EVIDENCE = Message("evidence", "근거")
TERM = Message("term", "변수")
CHECKS = {
    "small_sample": Message("sample size", "표본 크기"),
    "nonlinearity": Message("linearity", "선형성"),
    "collinearity": Message("collinearity", "다중공선성"),
    "overfit": Message("overfitting", "과적합"),
    "heteroscedasticity": Message("equal variance", "등분산성"),
    "non_normality": Message("normality", "정규성"),
    "autocorrelation": Message("independence", "독립성"),
    "influence": Message("influence", "영향점"),
}
STATUSES = {
    "ok": Message("ok", "양호"),
    "flag": Message("FLAG", "주의"),
    "unknown": Message("unknown", "판단 불가"),
}
ROWS_PER_PREDICTOR = Message("{rows} {count:row|rows} per predictor", "독립변수당 관측치 {rows}개")
FIGURES = {
    "max_vif": (Message("largest VIF {value}", "최대 VIF {value}"), 2),
    "r_squared": (Message("R² {value}", "R² {value}"), 3),
    "adjusted_r_squared": (Message("adjusted {value}", "수정 {value}"), 3),
    "loo_r_squared": (Message("leave-one-out {value}", "교차검증 {value}"), 3),
    "skewness": (Message("skewness {value}", "왜도 {value}"), 2),
    "kurtosis": (Message("kurtosis {value}", "첨도 {value}"), 2),
    "durbin_watson": (Message("Durbin-Watson {value}", "Durbin-Watson {value}"), 2),
    "max_leverage": (Message("largest leverage {value}", "최대 레버리지 {value}"), 2),
    "max_cooks_distance": (Message("largest Cook's distance {value}", "최대 쿡의 거리 {value}"), 2),
}
STRICT_LEVEL = Message(
    "Tests are at the 1% level, because several are made at once.",
    "여러 검정을 한꺼번에 하므로 유의수준은 1%입니다.",
)
JUDGED_AFTER = Message(
    "The residuals were judged after allowing for the flagged curve or rows.",
    "잔차는 아래에서 지적한 곡선이나 행을 반영한 뒤에 점검했습니다.",
)
NO_FLAGS = Message(
    "Nothing is flagged. That does not prove the model right: no check can see a variable that "
    "was left out.",
    "주의할 항목이 없습니다. 다만 빠뜨린 변수는 어떤 점검으로도 알 수 없으므로, 모형이 옳다는 "
    "증명은 아닙니다.",
)
REASONS = {
    "few_rows": Message(
        "there are too few rows to tell.", "관측치가 너무 적어 판단할 수 없습니다."
    ),
    "few_values": Message(
        "the predictors take too few different values to show a curve.",
        "독립변수 값의 가짓수가 너무 적어 곡선인지 알 수 없습니다.",
    ),
    "perfect": Message(
        "the fit is exact, which leaves no residuals to judge.",
        "잔차가 모두 0이어서 점검할 수 없습니다.",
    ),
    "partitioned": Message(
        "this needs the rows in memory. Fit a sample of them to check it.",
        "행이 메모리에 있어야 점검할 수 있습니다. 표본을 뽑아 적합한 뒤 점검하십시오.",
    ),
    "nothing_to_bend": Message(
        "there is no numeric predictor to test; dummies and splines need no test.",
        "검정할 연속형 독립변수가 없습니다. 더미변수와 스플라인은 검정하지 않습니다.",
    ),
    "no_predictors": Message("the model has no predictor.", "모형에 독립변수가 없습니다."),
    "one_variable": Message(
        "this needs at least two predictors.",
        "독립변수가 둘 이상이어야 서로 비교할 수 있습니다.",
    ),
    "slight": Message(
        "the test is significant, but the departure is too slight to matter.",
        "검정은 유의하지만 벗어난 정도가 작아 문제가 되지 않습니다.",
    ),
    "robust": Message(
        "the assumption fails, but this fit's {kind} standard errors allow for that.",
        "가정은 어긋나지만 이미 {kind} 표준오차를 써서 이를 반영했습니다.",
    ),
    "sorted": Message(
        "the rows are in order of the response, which alone makes neighbouring residuals alike.",
        "행이 종속변수의 크기순으로 놓여 있어, 그것만으로도 이웃한 잔차가 비슷해집니다.",
    ),
    "no_intercept": Message(
        "the residuals do not average 0, which alone makes neighbouring ones alike. Try the model "
        "with an intercept.",
        "잔차의 평균이 0이 아니어서, 그것만으로도 이웃한 잔차가 비슷해집니다. 절편을 넣어 다시 "
        "적합해 보십시오.",
    ),
    "far_rows": Message(
        "the leave-one-out R² is low only because of a few rows far from the rest.",
        "교차검증 R²가 낮은 것은 멀리 떨어진 몇몇 행 때문입니다.",
    ),
    "nonlinearity": Message(
        "the symptom goes once the curve is in the model.",
        "곡선을 모형에 넣으면 징후가 사라집니다.",
    ),
    "influence": Message(
        "the symptom goes without the flagged rows.",
        "영향점과 이상치를 빼면 징후가 사라집니다.",
    ),
    "heteroscedasticity": Message(
        "this cannot be judged while the variance is unequal.",
        "분산이 고르지 않은 상태에서는 판단할 수 없습니다.",
    ),
    "no_polynomial": Message(
        "this cannot be judged until the curve is in the model.",
        "곡선을 모형에 반영하기 전에는 판단할 수 없습니다.",
    ),
}
ABOUT_ROWS = {
    "few_rows": Message(
        "Cook's distance is above 1 for {count:row|rows} {rows}, as is common with so few rows.",
        "행 {rows}의 쿡의 거리가 1을 넘지만, 관측치가 이렇게 적을 때는 흔한 일입니다.",
    ),
    "in_line": Message(
        "Cook's distance is above 1 for {count:row|rows} {rows}, which {count:lies|lie} far out, "
        "but within what the other rows predict.",
        "행 {rows:은} 멀리 떨어져 있어 쿡의 거리가 1을 넘지만, 다른 행으로 예측한 범위 안에 "
        "있습니다.",
    ),
    "nonlinearity": Message(
        "{count:Row|Rows} {rows} no longer {count:stands|stand} out once the curve is in the "
        "model.",
        "행 {rows:은} 곡선을 모형에 넣으면 더는 두드러지지 않습니다.",
    ),
    "no_polynomial": Message(
        "{count:Row|Rows} {rows} {count:stands|stand} out, but the curve may account for that.",
        "행 {rows:이} 두드러지지만 곡선 때문일 수 있습니다.",
    ),
    "heteroscedasticity": Message(
        "{count:Row|Rows} {rows} {count:stands|stand} out, but where the residuals are wide "
        "anyway. Unequal variance may account for that.",
        "행 {rows:이} 두드러지지만 잔차가 원래 넓게 퍼지는 곳에 있어, 이분산성 때문일 수 있습니다.",
    ),
    "non_normality": Message(
        "{count:Row|Rows} {rows} {count:stands|stand} out, but the other residuals are not "
        "normal either. A long tail may account for that.",
        "행 {rows:이} 두드러지지만 나머지 잔차도 정규분포를 따르지 않아, 분포의 긴 꼬리 때문일 "
        "수 있습니다.",
    ),
}
BORDERLINE = Message(
    "The sample meets the rule of thumb of 10 rows per predictor. The stricter 15 would take "
    "{count:,} more.",
    "표본은 독립변수당 10개라는 경험 법칙을 충족합니다. 더 엄격한 15개를 채우려면 {count:,}개가 "
    "더 필요합니다.",
)
STAND_INS = Message(
    "In these calls, {names} {count:is|are} what you passed for this fit.",
    "위 코드의 {names} 자리에는 이 모형을 적합할 때 넘긴 값을 그대로 씁니다.",
)
THIS_FIT = Message(
    "The name fit stands for this result.",
    "fit은 지금 진단한 적합 결과입니다.",
)

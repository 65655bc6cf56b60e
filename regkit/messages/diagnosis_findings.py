"""What each flag of a diagnosis means, and what to do about it."""

from regkit.messages.message import Message

SMALL_SAMPLE = Message(
    "There are {rows:,} rows for {predictors:,} {predictors:predictor|predictors}. A rule of "
    "thumb asks for 10 to 15 rows per predictor, which would take {more_rows:,} to "
    "{more_rows_for_15:,} more. With few rows the standard errors are large, and a real effect "
    "can fail its t test. Collect more rows, or use fewer predictors.",
    "독립변수 {predictors:,}개에 관측치가 {rows:,}개입니다. 경험 법칙으로는 독립변수 하나에 "
    "10~15개가 필요하므로 {more_rows:,}~{more_rows_for_15:,}개가 더 있어야 합니다. 관측치가 "
    "적으면 표준오차가 커서 실제로 있는 효과도 유의하지 않게 나올 수 있습니다. 데이터를 더 "
    "모으거나 독립변수를 줄이십시오.",
)
CURVED = Message(
    "The response curves along {names} in a way that the model does not follow ({p}). Its "
    "coefficients and predictions are then misleading.",
    "종속변수가 {names}에 따라 곡선을 그리며 변하는데 모형이 이를 반영하지 못합니다({p}). "
    "이대로는 회귀계수와 예측값을 믿기 어렵습니다.",
)
DEGREE = Message("a polynomial of degree {degree} in {name}", "{name}의 {degree}차 다항식")
LOG = Message("the logarithm of {name}", "{name}의 로그")
LOG_DEGREE = Message(
    "a polynomial of degree {degree} in the logarithm of {name}",
    "로그를 취한 {name}의 {degree}차 다항식",
)
FOLLOWS_CURVE = Message(
    "With {forms}, no curve is left, and R² goes from {before} to {after}.",
    "{forms:을} 쓰면 비선형성이 사라지고, R²는 {before}에서 {after:으로} 바뀝니다.",
)
NO_POLYNOMIAL = Message(
    "No polynomial of a reasonable degree follows it. Look at its shape with "
    "plot(kind='partial'), and consider a spline such as bs(x, df=6).",
    "적당한 차수의 다항식으로는 이 곡선을 따라갈 수 없습니다. plot(kind='partial')로 모양을 "
    "살펴보고 bs(x, df=6) 같은 스플라인을 고려하십시오.",
)
TRY_LOG = Message(
    "With the logarithm of the response, the residuals pass every test. The coefficients then "
    "describe relative changes.",
    "종속변수에 로그를 취하면 잔차가 모든 검정을 통과합니다. 이때 회귀계수는 종속변수의 상대적 "
    "변화로 해석합니다.",
)
OVERLAP = Message(
    "{names} carry much the same information, so the fit can hardly tell their effects apart. The "
    "standard error of {worst} is {times} times what it would be without the overlap. As a rule "
    "of thumb, a VIF above 10 is a problem.",
    "{names:은} 담고 있는 정보가 많이 겹쳐 각각의 효과를 가려내기 어렵습니다. {worst}의 "
    "표준오차는 겹침이 없을 때의 {times}배입니다. 경험 법칙으로 VIF가 10을 넘으면 문제로 봅니다.",
)
GENERALISED = Message(
    "A variable of several columns shows GVIF^(1/df), which reads like a VIF.",
    "열이 여럿인 변수에는 GVIF^(1/자유도)를 표시했으며, VIF와 같은 기준으로 읽습니다.",
)
DROP = Message(
    "Dropping the least useful of them leaves no VIF above 10.",
    "설명력 손실이 가장 작은 변수부터 빼면 VIF가 모두 10 이하가 됩니다.",
)
MERGE = Message(
    "So does merging the variables into their first principal component.",
    "겹치는 변수를 제1주성분 하나로 합쳐도 됩니다.",
)
DROP_OR_MERGE = Message(
    "Drop some of them, or merge them into a principal component.",
    "일부를 빼거나 주성분으로 합치십시오.",
)
KEEP_CONTROLS = Message(
    "Overlap biases no coefficient, but dropping a variable can. Keep one that your question "
    "needs, or all of them if you only predict.",
    "다중공선성은 회귀계수를 편향시키지 않지만, 변수를 빼면 편향이 생길 수 있습니다. 연구 질문에 "
    "필요한 변수는 남기고, 예측만이 목적이면 그대로 두어도 됩니다.",
)
DEPENDENT = Message(
    "Some columns of {names} follow exactly from the model's other columns, so their "
    "coefficients cannot be estimated.",
    "{names}에는 다른 열의 일차결합인 열이 있어 그 회귀계수를 추정할 수 없습니다.",
)
DROP_IDLE = Message(
    "This formula leaves out what is repeated.",
    "다음 모형식은 중복되는 항을 뺀 것입니다.",
)
OVERFIT = Message(
    "R² is {r_squared}, but adjusted R² is {adjusted_r_squared}, and predicting each row from "
    "all the others gives {loo_r_squared}. A drop of more than 0.2 (a rule of thumb) suggests "
    "that the model follows noise, and will do worse on new data. Use fewer terms, or more rows.",
    "R²는 {r_squared}이지만 수정 R²는 {adjusted_r_squared}, 각 행을 나머지 행으로 예측한 교차검증 "
    "R²는 {loo_r_squared}입니다. 경험 법칙으로 0.2 넘게 떨어지면 모형이 우연한 변동까지 따라간 "
    "것이어서 새 데이터에는 덜 맞기 쉽습니다. 항을 줄이거나 데이터를 더 모으십시오.",
)
WIDENS_WITH = Message(
    "The spread of the residuals changes with {name} ({p}).",
    "잔차가 퍼진 정도가 {name}에 따라 달라집니다({p}).",
)
WIDENS = Message(
    "The residuals are wider in some parts of the data than in others ({p}).",
    "잔차가 퍼진 정도가 데이터의 구간마다 다릅니다({p}).",
)
USE_ROBUST = Message(
    "That does not bias the coefficients, but the usual standard errors and p-values are wrong. "
    "Robust {kind} standard errors allow for it.",
    "회귀계수는 편향되지 않지만 일반 표준오차와 유의확률은 믿을 수 없습니다. 강건 "
    "표준오차({kind})를 쓰십시오.",
)
NOT_NORMAL = Message(
    "The residuals have skewness {skewness} and kurtosis {kurtosis}, where a normal distribution "
    "has 0 and 3 ({p}). Prediction intervals rely on normality. The t and F tests rely on it "
    "less as the sample grows.",
    "잔차의 왜도는 {skewness}, 첨도는 {kurtosis:으로} 정규분포의 0, 3과 다릅니다({p}). "
    "예측구간은 정규성에 크게 의존하지만, t 검정과 F 검정은 표본이 클수록 영향을 덜 받습니다.",
)
SERIAL = Message(
    "Each residual is correlated with the one in the row before ({r}, {p}). Tests that take "
    "the rows as independent then have wrong p-values.",
    "잔차가 바로 앞 행의 잔차와 상관되어 있습니다({r}, {p}). 이때 행들이 서로 독립이라고 "
    "가정한 유의확률은 믿을 수 없습니다.",
)
USE_HAC = Message(
    "If the rows are in time order, use HAC standard errors, which also allow for unequal "
    "variance.",
    "행이 시간 순서라면 HAC 표준오차를 쓰십시오. 이분산성도 함께 반영됩니다.",
)
ORDER_MATTERS = Message(
    "If they are not, neighbouring rows may belong to one group. Add that group to the model, or "
    "use cov_type='cluster'.",
    "시간 순서가 아니라면 이웃한 행들이 같은 집단에 속해 있을 수 있습니다. 그 집단을 모형에 "
    "넣거나 cov_type='cluster'를 쓰십시오.",
)
STRAYS = Message(
    "{count:Row|Rows} {rows} {count:stands|stand} apart from the other rows. A Cook's distance "
    "above 1 means that one row moves the whole fit.",
    "행 {rows:은} 나머지 행과 동떨어져 있습니다. 쿡의 거리가 1을 넘으면 그 행 하나가 회귀식 "
    "전체를 움직인다는 뜻입니다.",
)
ROW_HEADER = (
    Message("row", "행"),
    Message("Cook's distance", "쿡의 거리"),
    Message("studentised residual", "스튜던트화 잔차"),
    Message("leverage", "레버리지"),
)
ALONE = Message(
    "A row of leverage 1 fixes a slope on its own, and no other row can check it.",
    "레버리지가 1인 행은 혼자서 기울기를 정하므로 다른 행으로 확인할 수 없습니다.",
)
MOVES = Message(
    "Coefficients that move by more than a standard error",
    "표준오차보다 크게 달라지는 회귀계수",
)
WITH = Message("all rows", "모든 행")
WITHOUT = Message("without", "뺀 뒤")
NOTHING_MOVES = Message(
    "No coefficient moves by more than a standard error, but the residual variance is inflated.",
    "표준오차보다 크게 달라지는 회귀계수는 없지만 잔차의 분산이 부풀려집니다.",
)
CHECK_ROWS = Message(
    "Look for a recording error first. If the values are right, report the fit both with and "
    "without them.",
    "먼저 입력 오류가 아닌지 확인하십시오. 값이 맞다면 그냥 지우지 말고, 넣은 결과와 뺀 결과를 "
    "함께 보고하십시오.",
)
LEFT_OUT = Message(
    "{count:,} more {count:is|are} not shown.",
    "나머지 {count:,}개는 생략했습니다.",
)
REMAINS = {
    "nonlinearity": Message(
        "This remains once the curve is in the model, and the figures are from that fit.",
        "곡선을 모형에 넣어도 남는 문제이며, 수치는 그렇게 다시 적합한 모형에서 구했습니다.",
    ),
    "influence": Message(
        "This remains without the flagged rows, and the figures are from that fit.",
        "영향점과 이상치를 빼도 남는 문제이며, 수치는 그렇게 다시 적합한 모형에서 구했습니다.",
    ),
}

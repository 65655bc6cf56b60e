"""The words of cross products and principal components."""

from regkit.messages.message import Message

NOT_NUMERIC = Message(
    "{names} {count:is|are} not numeric and {count:was|were} left out.",
    "{names:은} 숫자 열이 아니어서 제외했습니다.",
)
GAPS = Message(
    "{count:,} {count:row|rows} with missing values in {names} {count:was|were} left out.",
    "{names}에 결측치가 있는 {count:,}개 행을 제외했습니다.",
)
NO_NUMBERS = Message(
    "The data holds no numbers. Convert text with pd.to_numeric() or pd.get_dummies().",
    "데이터에 숫자가 없습니다. 문자열이 든 열은 pd.to_numeric()이나 pd.get_dummies()로 바꾸십시오.",
)
NO_COMPLETE_ROW = Message(
    "Every row has a missing value in {names}. Leave out the emptiest columns, or fill the gaps.",
    "{names}의 결측치 때문에 남는 행이 없습니다. 결측치가 많은 열을 빼거나 값을 채우십시오.",
)
INFINITE = Message(
    "{name} is infinite at index {rows}. Correct those values, or drop the rows.",
    "{name}의 값이 무한대인 행이 있습니다: {rows}. 값을 고치거나 그 행을 빼십시오.",
)
TOO_LARGE = Message(
    "The matrix would be {side:,} × {side:,}, and the limit is {limit:,} a side. Pass a part of "
    "the data.",
    "행렬의 크기가 {side:,} × {side:,}인데 한 변이 {limit:,} 이하여야 합니다. 데이터의 일부만 "
    "넣으십시오.",
)
ONE_VALUE = Message(
    'A variance needs at least two values: two rows, or two columns with of="rows".',
    '분산을 구하려면 행이 둘 이상이어야 합니다. of="rows"일 때는 열이 둘 이상이어야 합니다.',
)
NO_CORRELATION = Message(
    "A constant has no correlation, so the entries of {names} are NaN.",
    "상수에는 상관계수가 정의되지 않으므로 {names}의 값은 NaN입니다.",
)
NO_COSINE = Message(
    "A vector of zeros has no direction, so the entries of {names} are NaN.",
    "영벡터에는 방향이 없으므로 {names}의 값은 NaN입니다.",
)
ALL_CONSTANT = Message(
    "Every column is constant, so there is no variance to divide. Pass columns that vary.",
    "모든 열이 상수여서 나눌 분산이 없습니다. 값이 변하는 열을 넣으십시오.",
)
CONSTANT = Message(
    "{names} {count:is constant and adds|are constant and add} no variance.",
    "{names:은} 상수여서 분산에 기여하지 않습니다.",
)
NO_SUCH_COLUMN = Message(
    "{name} is not among the numeric columns that vary: {names}.",
    "{name:은} 값이 변하는 숫자 열이 아닙니다. 쓸 수 있는 열: {names}.",
)
NEEDS_TWO = Message(
    "The plot needs two different columns that vary.",
    "그림을 그리려면 값이 변하는 서로 다른 열이 두 개 필요합니다.",
)

TITLE = Message("Principal component analysis", "주성분분석")
OF_CORRELATIONS = Message(
    "{columns:,} standardised {columns:column|columns} (correlation matrix), {n:,} "
    "{n:observation|observations}",
    "표준화한 변수 {columns:,}개(상관행렬), 관측치 {n:,}개",
)
OF_COVARIANCES = Message(
    "{columns:,} centred {columns:column|columns} (covariance matrix), {n:,} "
    "{n:observation|observations}",
    "평균중심화한 변수 {columns:,}개(공분산 행렬), 관측치 {n:,}개",
)
VARIANCE_EXPLAINED = Message("Variance explained", "설명된 분산")
COMPONENT = Message("component", "주성분")
EIGENVALUE = Message("eigenvalue", "고윳값")
SHARE = Message("share", "비율")
CUMULATIVE = Message("cumulative", "누적 비율")
FIRST_HOLDS = Message(
    "The first component holds {share} of the total variance.",
    "제1주성분이 전체 분산의 {share}를 설명합니다.",
)
LOADINGS = Message("Loadings", "적재값")
COLUMN = Message("column", "변수")
SCORES = Message(
    "A row's score on a component is its standardised values times these loadings, added up.",
    "주성분 점수는 각 행의 표준화한 값에 적재값을 곱해 더한 것입니다.",
)
CENTRED_SCORES = Message(
    "A row's score on a component is its centred values times these loadings, added up.",
    "주성분 점수는 각 행의 평균중심화한 값에 적재값을 곱해 더한 것입니다.",
)
AS_TERM = Message(
    "In a formula, this term is the first component:",
    "모형식에서는 다음 항이 제1주성분입니다.",
)
ABRIDGED = Message(
    "Only the first are shown; .variances and .loadings have all {count:,} components.",
    "앞부분만 표시했습니다. 주성분 {count:,}개 전체는 .variances와 .loadings에 있습니다.",
)

VERTICAL = Message("Regression: vertical distances", "회귀직선: 세로 거리의 제곱합이 최소")
PERPENDICULAR = Message(
    "First component: perpendicular distances", "제1주성분: 수선 길이의 제곱합이 최소"
)
REGRESSION_LINE = Message("regression line", "회귀직선")
FIRST_AXIS = Message("first component of these two columns", "두 변수의 제1주성분")
STANDARDISED = Message("{name} (standardised)", "{name} (표준화)")
CENTRED = Message("{name} (centred)", "{name} (평균중심화)")
SOME_DISTANCES = Message(
    "Distances are drawn for {shown:,} of the {n:,} rows.",
    "거리는 {n:,}개 행 가운데 {shown:,}개만 그렸습니다.",
)

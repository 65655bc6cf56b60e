"""The words on plots, and why a plot cannot be drawn."""

from regkit.messages.message import Message

NO_HANGUL_FONT = Message(
    "No Hangul font is installed, so the plot shows □ for Korean letters. Install one and plot "
    "again: on Ubuntu or Colab, sudo apt-get install fonts-nanum; elsewhere, NanumGothic or "
    "Noto Sans KR.",
    "한글 글꼴이 없어 그림의 한글을 □로 표시합니다. 글꼴을 설치한 뒤 다시 그리십시오. "
    "Ubuntu와 Colab에서는 sudo apt-get install fonts-nanum 명령을 실행하고, 그 밖의 환경에서는 "
    "나눔고딕이나 Noto Sans KR을 설치하면 됩니다.",
)
